def write(run,advance): pass
