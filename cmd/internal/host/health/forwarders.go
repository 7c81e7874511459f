package health

import (
	"github.com/induna/induna/cmd/internal/mail/outbox"
)

//go:fix inline
func Unfounded(budget outbox.Budget) Status { return NoClubYet(budget) }
