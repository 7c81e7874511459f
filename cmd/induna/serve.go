package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"

	"github.com/induna/induna/cmd/internal/daemon"
)

type serveCommand struct {
	LogFormat string `enum:"text,json" default:"text" help:"How to write the log to standard error: text or json."`
}

func (s serveCommand) Run(ctx context.Context, c club) error {
	settings, err := c.load()
	if err != nil {
		return err
	}
	daemon.TuneCollector()
	var handler slog.Handler = slog.NewTextHandler(os.Stderr, nil)
	if s.LogFormat == "json" {
		handler = slog.NewJSONHandler(os.Stderr, nil)
	}
	return daemon.Run(ctx, settings, handler, func() {
		if link, err := daemon.FindLink(settings.Data); err == nil {
			fmt.Printf("The post office is open. To read your letters and play a game against the bot, open this link:\n\n    %s\n\n", link)
		}
	})
}
