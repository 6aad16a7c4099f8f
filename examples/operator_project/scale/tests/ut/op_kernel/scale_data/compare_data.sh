#!/bin/sh
seq 0 3 2997 | cmp - y.txt
