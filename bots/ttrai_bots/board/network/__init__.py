"""The learned move scorer and critic: their features, layers and weights."""
