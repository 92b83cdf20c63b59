"""PsyTrack: logistic regression of choices whose weights drift from trial to trial.

After Roy, Bak, Akrami, Brody & Pillow (NeurIPS 2018). Nothing is imported here, so that a stored
result (`atlas.psytrack.result`) can be rebuilt without loading the compiler.
"""
