"""Plugins: what they implement, how they are found, and how they are called."""
