std = "min"
max_line_length = 110
files["plugin/love"] = {std = "luajit+love"}
files["tests/engines/love"] = {std = "luajit+love"}
