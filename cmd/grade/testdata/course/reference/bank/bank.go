// Package bank keeps an account, and reports refusals with sentinel errors.
package bank

import (
	"errors"
	"fmt"
)

// Overdraft is how far a balance may go below zero.
const Overdraft = 50

// The reasons for a refusal.
var (
	ErrNegative = errors.New("negative amount")
	ErrFunds    = errors.New("insufficient funds")
)

// Account is a balance in whole euros.
type Account struct{ balance int }

// Check returns ErrNegative for an amount below zero.
func Check(amount int) error {
	if amount < 0 {
		return ErrNegative
	}
	return nil
}

// Open returns an account with a first deposit, which must pass Check.
func Open(deposit int) (*Account, error) {
	if err := Check(deposit); err != nil {
		return nil, err
	}
	return &Account{deposit}, nil
}

// Balance returns what the account holds.
func (a *Account) Balance() int {
	return a.balance
}

// Withdraw takes an amount that passes Check, and returns the new balance.
// Past the overdraft it wraps ErrFunds: "withdraw 70: insufficient funds".
func (a *Account) Withdraw(amount int) (int, error) {
	if err := Check(amount); err != nil {
		return 0, err
	}
	if amount > a.balance+Overdraft {
		return 0, fmt.Errorf("withdraw %d: %w", amount, ErrFunds)
	}
	a.balance -= amount
	return a.balance, nil
}
