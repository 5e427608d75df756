"""The running server: its two ports, and what every call goes through on either."""
