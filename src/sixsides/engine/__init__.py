"""Numba kernels and the network: the fast parts that players are made of."""
