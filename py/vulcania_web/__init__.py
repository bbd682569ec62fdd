"""The pages: state in, HTML out. Only `browser` touches the browser."""
