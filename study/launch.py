"""`python -m study.launch`, the same as `study launch`."""

import sys

from study.cli import main

if __name__ == "__main__":
    main(["launch", *sys.argv[1:]])
