import random
import sys

ATTEMPTS = 8


def pattern(word: str, guessed: str) -> str:
    return ''.join(char if char in guessed else '_' for char in word)


def ask(guessed: str) -> str:
    while True:
        letter = input('Enter the guessed letter : ').strip().lower()
        if len(letter) != 1 or not 'a' <= letter <= 'z':
            print('Please enter one letter.')
        elif letter in guessed:
            print('You have already guessed that letter.')
        else:
            return letter


def play(possible: list[str], picks: list[str]) -> None:
    unused = iter(picks)

    def choose(held: str) -> str:
        return next((pick for pick in unused if pick in possible), held) if picks else random.choice(possible)

    word = choose(possible[0])
    possible = [other for other in possible if len(other) == len(word)]
    guessed = failed = ''
    print('Welcome to Hangman Game')
    while '_' in pattern(word, guessed) and len(failed) < ATTEMPTS:
        secret = f'      {word}' if picks else ''
        print(f'The word to be guessed is   :   {pattern(word, guessed)}({len(word)}){secret}')
        letter = ask(guessed)
        guessed += letter
        possible = [other for other in possible if pattern(other, guessed) == pattern(word, guessed)]
        word = choose(word)
        count = f'Number of Possible Selections : {len(possible)}'
        if letter in word:
            print(f'{count}\nYour Guess is correct!\n#Wrong attempts left : {ATTEMPTS - len(failed)}')
        else:
            failed += letter
            print(f'Failed Letters : {failed}\n{count}\nOops. You have made a mistake!!!')
            print(f'#Wrong Attempts left: {ATTEMPTS - len(failed)}')
    print('CONGRATULATIONS!!' if len(failed) < ATTEMPTS else 'SORRY!!\nYOU ARE HANGED TO DEAD!!!!')
    print(f'THE CORRECT WORD IS "{word}"')


def main(args: list[str]) -> None:
    if not args:
        print('Usage: hangman WORDS [PICK ...]')
        sys.exit(2)
    with open(args[0], encoding='utf-8') as file:
        words = file.read().split()
    try:
        play(words, args[1:])
    except EOFError:
        print()
    print('BYE!!BYE!!!!')


if __name__ == '__main__':
    main(sys.argv[1:])
