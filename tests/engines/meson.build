# The programs that run the loaders in C and C++.
