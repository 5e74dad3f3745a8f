"""The offline practice server: the real bot on a simulated Discord."""
