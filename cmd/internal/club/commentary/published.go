// Package commentary keeps the masters' comments on the steps of games, and the players' statements after them.
//
// A master may know a game's secrets, so nothing that is written about a game is published until it is over.
package commentary

import (
	"crypto/sha256"
	"fmt"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/store"
)

// Published returns what anyone may read about a game, oldest first.
func Published(tx *store.Tx, game string) ([]record.Comment, error) {
	stored, err := tx.Comments().On(game)
	if err != nil {
		return nil, fmt.Errorf("reading the comments on %s: %w", game, err)
	}
	if stored == nil {
		return nil, nil
	}
	running, err := isRunning(tx, game)
	if err != nil || running {
		return nil, err
	}
	var comments []record.Comment
	for _, c := range stored {
		if c.Step < 0 {
			continue // Its step has gone with an import that was removed.
		}
		shown := record.Comment{Step: c.Step, Statement: c.Statement, Role: c.Role, At: c.At, Lines: c.Lines}
		if c.Author != 0 {
			author, err := tx.Members().Person(c.Author)
			if err != nil {
				return nil, fmt.Errorf("reading the author of a comment on %s: %w", game, err)
			}
			if author.Membership == store.Erased {
				continue
			}
			shown.Author = author.PublicName()
		}
		comments = append(comments, shown)
	}
	return comments, nil
}

// Digest is a word that changes whenever what is Published does.
func Digest(tx *store.Tx, game string) (string, error) {
	comments, err := Published(tx, game)
	if comments == nil {
		return "", err
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, comments))), nil
}

func isRunning(tx *store.Tx, game string) (bool, error) {
	switch {
	case tx.Campaigns().Has(game):
		c, err := tx.Campaigns().Get(game)
		return c.Stage != store.Over, err
	case tx.Games().Has(game):
		g, err := tx.Games().Get(game)
		return !g.Status.Over(), err
	}
	return false, nil
}
