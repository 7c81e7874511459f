package control

import "github.com/induna/induna/cmd/internal/moderator/admin"

// These are the requests about a club's history.
var (
	OldRecord  = adminMethod("old record", (*admin.Admin).OldRecord)
	OldTurn    = adminOutputMethod("old turn", (*admin.Admin).WriteOldTurn)
	Commentary = adminMethod("commentary", (*admin.Admin).Commentary)
)
