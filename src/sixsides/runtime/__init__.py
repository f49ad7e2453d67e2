"""What the other packages run on: kernels, budgets, the cores, processes and files."""
