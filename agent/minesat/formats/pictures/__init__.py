"""Screenshots. Every module here needs Pillow or NumPy, so none is imported until one is met."""
