"""`python -m doleances.cli`, for when the `doleances` script is not on the PATH."""

from doleances.cli import main

if __name__ == "__main__":
    main()
