package control

import (
	"path/filepath"

	"github.com/induna/induna/cmd/internal/club/oldgames"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/store/atomicfile"
)

// These are the requests about a club's history.
var (
	OldRecord  = adminMethod("old record", (*admin.Admin).OldRecord)
	OldTurn    = adminOutputMethod("old turn", (*admin.Admin).WriteOldTurn)
	Commentary = adminMethod("commentary", (*admin.Admin).Commentary)

	ImportOld    = adminMethod("import old", (*admin.Admin).ImportOld)
	TrialCopy    = method("trial copy", trialCopy)
	Imports      = method("imports", func(c *Club, _ None) ([]oldgames.ImportSummary, error) { return c.Admin().Imports() })
	RemoveImport = adminMethod("remove import", (*admin.Admin).RemoveImport)
	Merge        = adminMethod("merge", (*admin.Admin).Merge)
	ExportSaved  = adminOutputMethod("export saved", (*admin.Admin).WriteSavedGame)
	Results      = method("results", func(c *Club, _ None) ([]admin.GameResult, error) { return c.Admin().Results() })
)

// trialCopy is backup for a copy that does not know that it is one, and so can be changed as the club could.
func trialCopy(c *Club, _ None) (string, error) {
	name := atomicfile.TempName()
	return name, c.Store.Copy(filepath.Join(c.Data, name))
}
