package cli

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/induna/induna/cmd/internal/cli/demo"
	"github.com/induna/induna/engine/campaign"
)

type demoCommand struct {
	Rules string `default:"${first}" help:"The game to play: ${rules}."`
}

func (d demoCommand) Run(ctx context.Context, c club) error {
	isCampaign := strings.EqualFold(d.Rules, campaign.Rules)
	rules, err := c.program.Rules.Find(d.Rules)
	if err != nil && !isCampaign {
		return err
	}
	// Unless told otherwise, the demo keeps out of the user's own club.
	if c.Data == "" {
		c.Data, err = os.MkdirTemp("", "induna-demo-")
		if err != nil {
			return fmt.Errorf("making a folder for the demo: %w", err)
		}
	}
	settings, err := c.load()
	if err != nil {
		return err
	}
	if isCampaign {
		return demo.RunCampaign(ctx, settings, os.Stdout, os.Stderr)
	}
	return demo.Run(ctx, settings, rules.About(), os.Stdout, os.Stderr)
}
