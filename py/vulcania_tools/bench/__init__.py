"""`python3 build.py bench`: speed as ratios within one run, so that figures compare between machines.

Public: `runner.run_benchmarks`. A measure uses `devices.Bench` and `results.Figure`.
"""
