package control

import (
	"github.com/induna/induna/cmd/internal/club/oldgames"
	"github.com/induna/induna/cmd/internal/moderator/admin"
)

// These are the requests about a club's history.
var (
	OldRecord  = adminMethod("old record", (*admin.Admin).OldRecord)
	OldTurn    = adminOutputMethod("old turn", (*admin.Admin).WriteOldTurn)
	Commentary = adminMethod("commentary", (*admin.Admin).Commentary)

	ImportOld    = adminMethod("import old", (*admin.Admin).ImportOld)
	Imports      = method("imports", func(c *Club, _ None) ([]oldgames.ImportSummary, error) { return c.Admin().Imports() })
	RemoveImport = adminMethod("remove import", (*admin.Admin).RemoveImport)
	Merge        = adminMethod("merge", (*admin.Admin).Merge)
	ExportSaved  = adminOutputMethod("export saved", (*admin.Admin).WriteSavedGame)
	Results      = method("results", func(c *Club, _ None) ([]admin.GameResult, error) { return c.Admin().Results() })
)
