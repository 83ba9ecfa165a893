"""The agents, and the graph that routes a request among them."""
