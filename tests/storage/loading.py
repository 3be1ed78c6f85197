from companion.storage.settings import salvage


def load_settings(path=None):
    """The settings, from a file that must have no mistake."""
    settings, problem = salvage(path)
    if problem:
        raise problem
    return settings
