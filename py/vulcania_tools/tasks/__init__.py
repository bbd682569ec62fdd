"""The tasks of `build.py`. `main` sets the checkout up, then calls `perform` in the module of the task's name."""
