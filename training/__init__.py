"""Training of the network that mazegraph ships. See docs/network.md."""
