"""The Python interface. It joins fitting, lessons and writers, and imports each only when asked."""
