"""``python -m fuzzylab`` is the ``fuzzylab`` command."""

from .course.command import main

if __name__ == "__main__":
    main()
