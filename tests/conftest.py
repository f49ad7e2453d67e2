from hypothesis import settings

# A kernel's first call compiles it, and speed is no concern of the tests.
settings.register_profile("sixsides", deadline=None, derandomize=True)
settings.load_profile("sixsides")
