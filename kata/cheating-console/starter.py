import sys


def main(args: list[str]) -> None:
    # args[0] is the file with the words, and the rest are the picks.
    print('Welcome to Hangman Game')
    guess = input('Enter the guessed letter : ')
    print(guess)


if __name__ == '__main__':
    main(sys.argv[1:])
