"""`python -m ttrai_service` is the `ttrai` command."""

from ttrai_service.cli import main

if __name__ == "__main__":
    main()
