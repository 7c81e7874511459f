package cli

import (
	"context"
	"fmt"
	"log/slog"
	"os"

	"github.com/induna/induna/cmd/internal/host/daemon"
	"github.com/induna/induna/cmd/internal/host/localmail"
	"github.com/induna/induna/cmd/internal/system/shell"
)

type serveCommand struct {
	LogFormat string `enum:"text,json" default:"text" help:"How to write the log to standard error: text or json."`
}

func (s serveCommand) Run(ctx context.Context, c club) error {
	settings, err := c.load()
	if err != nil {
		return err
	}
	options := &slog.HandlerOptions{ReplaceAttr: completeCommands(settings.Commands.Anywhere())}
	var handler slog.Handler = slog.NewTextHandler(os.Stderr, options)
	if s.LogFormat == "json" {
		handler = slog.NewJSONHandler(os.Stderr, options)
	}
	return daemon.Run(ctx, settings, handler, func() {
		if link, err := localmail.FindLink(settings.Data); err == nil {
			fmt.Printf("The post office is open. To read your letters and play a game against the bot, "+
				"open this link:\n\n    %s\n\n", link)
		}
	})
}

// completeCommands gives the club's flags to any command that a logged error advises.
func completeCommands(commands shell.Commands) func([]string, slog.Attr) slog.Attr {
	return func(_ []string, attr slog.Attr) slog.Attr {
		if attr.Key == "error" || attr.Key == "reason" {
			return slog.String(attr.Key, commands.Inline(attr.Value.String()))
		}
		return attr
	}
}
