"""The ways into ttrai: the gRPC server and client, the command line and the web page."""
