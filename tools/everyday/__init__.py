"""Build fixtures/everyday: ordinary links and near misses, each weighted by how often real text has its like.

docs/everyday.md explains the method. `PYTHONPATH=tools python -m everyday --help` lists the commands.

    real text     documents.py and labelled.py read it
    counts/       counting.py counts its traits (traits.py) and the shapes of its near misses (near_misses.py)
    cases         cases.py builds them from shapes.yaml and near_misses.yaml, and weights.py fits them to the counts
    predictions   errors.py and recall.py test the weights, by running extractors.py on other real text
"""
