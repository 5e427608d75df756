"""What one seat may know, as numbers: the networks' inputs, and the planning tables behind them."""
