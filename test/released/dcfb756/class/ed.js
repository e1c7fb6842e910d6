class Tally {
