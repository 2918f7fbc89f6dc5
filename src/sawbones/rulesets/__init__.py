"""The chapter as data, and house rules laid over it."""
