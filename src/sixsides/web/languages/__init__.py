"""The pages' languages: a gettext catalogue each, for Python, the templates and the scripts."""
