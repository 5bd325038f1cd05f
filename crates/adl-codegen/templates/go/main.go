package main

import (
	"cmp"
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/agent/config"
	"example.com/agent/internal/adl/agent"
	"example.com/agent/internal/adl/registry"
	"example.com/agent/internal/adl/settings"
	"example.com/agent/internal/logger"
)

// Set these with -ldflags "-X main.Version=..." to override the manifest.
var Version, AgentName, AgentDescription string

func main() {
	Version = cmp.Or(Version, settings.Manifest.Version)
	AgentName = cmp.Or(AgentName, settings.Manifest.Name)
	AgentDescription = cmp.Or(AgentDescription, settings.Manifest.Description)
	root := &cobra.Command{Use: AgentName, Short: AgentDescription, Version: Version, SilenceUsage: true}
	root.AddCommand(&cobra.Command{
		Use:   "start",
		Short: "Start the A2A server",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return startAgent(command.Context()) },
	})
	// Vercel starts the program without arguments.
	if settings.Serverless() && len(os.Args) == 1 {
		root.SetArgs([]string{"start"})
	}
	if root.Execute() != nil {
		os.Exit(1)
	}
}

func startAgent(ctx context.Context) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := settings.LoadDotEnv(); err != nil {
		return err
	}
	cfg, err := config.Load(ctx)
	if err != nil {
		return err
	}
	cfg.A2A.AgentName, cfg.A2A.AgentDescription, cfg.A2A.AgentVersion = AgentName, AgentDescription, Version
	log, err := logger.NewLogger(ctx, cfg)
	if err != nil {
		return err
	}
	defer func() { _ = log.Sync() }()
	tools, err := registry.Tools(ctx, log, cfg)
	if err != nil {
		return err
	}
	options := agent.Options{Config: &cfg.A2A, Logger: log, Tools: tools}
	if settings.Bool("A2A_AUTHZ_ENABLED") {
		options.BeforeTool = registry.BeforeTool(log)
	}
	return agent.Run(ctx, options)
}
