"""Measuring in other processes, so that a crash or a hang costs one item and not the run."""
