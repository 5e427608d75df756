"""The rules of the board game again, compiled for playouts. A test holds them to the referee."""
