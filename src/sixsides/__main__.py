"""`python -m sixsides` is the `sixsides` command."""

from sixsides.cli.main import main

if __name__ == "__main__":
    main()
