import sys

if len(sys.argv) != 2:
    print('Usage: divisors NUMBER')
    sys.exit(1)
number = int(sys.argv[1])
divisors = [each for each in range(number, 0, -1) if number % each == 0]
print(*divisors, sep='\n')
print(len(divisors), 'divisors')
