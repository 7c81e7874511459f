// Package toys has moved.
package toys

import "github.com/induna/induna/engine/enginetest/toys"

// Auction has moved.
//
//go:fix inline
type Auction = toys.Auction

// Tavern has moved.
//
//go:fix inline
type Tavern = toys.Tavern
