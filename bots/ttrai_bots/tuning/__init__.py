"""The board game's weights, trained for one map. It needs the extra `train`."""
