"""Build steps, the command line and benchmarks. Never sent to the browser."""
