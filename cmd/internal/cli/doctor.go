package cli

import (
	"context"
	"os"
	"time"

	"github.com/induna/induna/cmd/internal/cli/doctor"
)

type doctorCommand struct {
	Wait time.Duration `default:"90s" help:"How long to wait for the test letter."`
}

func (d doctorCommand) Run(ctx context.Context, c club) error {
	doc := doctor.Doctor{Out: os.Stdout, Commands: c.commands(), Timeout: 20 * time.Second, Wait: d.Wait}
	return doc.Run(ctx, c.load)
}
