"""Public API for testing a language plugin."""
