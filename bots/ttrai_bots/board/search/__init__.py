"""What `expert` thinks with: sampled worlds, playouts and exact endgames."""
