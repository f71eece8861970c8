import sys

words = set(input().split())
if not words:
    print('The line is empty.')
    sys.exit(1)
print(*sorted(words), sep='\n')
