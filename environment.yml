# The conda route. From the top of a clone:
#   conda env create -f environment.yml && conda activate fuzzy-course && fuzzylab start
# The bounds are those of pyproject.toml; tests/test_project.py keeps the two the same.
name: fuzzy-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.9
  - networkx>=3.2
  - numpy>=2.0
  - pandas>=2.2.2
  - scikit-learn>=1.5
  - scipy>=1.13
  - sympy>=1.13
  - threadpoolctl>=3.5
  - pip
  - pip:
      - -e .[test]
