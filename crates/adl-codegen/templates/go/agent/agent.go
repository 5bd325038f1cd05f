// Package agent is the runtime: the A2A server, the model loop, MCP, auth and telemetry.
package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/inference-gateway/adk/server"
	"github.com/inference-gateway/adk/server/config"
	"go.opentelemetry.io/otel"
	"go.uber.org/zap"

	"example.com/agent/internal/adl/settings"
)

// Options is the project's own part of the agent.
type Options struct {
	Config     *config.Config
	Logger     *zap.Logger
	Tools      []server.Tool
	BeforeTool server.BeforeToolCallback
}

func newExecutor(options Options) (worker *executor, err error) {
	worker = &executor{logger: options.Logger, beforeTool: options.BeforeTool, history: map[string][]chatMessage{}}
	if !settings.Manifest.HasAgent {
		return worker, nil
	}
	worker.prompt = systemPrompt()
	worker.iterations = max(1, settings.Int("A2A_AGENT_CLIENT_MAX_CHAT_COMPLETION_ITERATIONS", 50))
	if worker.model, err = newModel(); err != nil {
		return nil, err
	}
	if settings.Bool("A2A_MCP_ENABLED") {
		if worker.servers, err = mcpServers(); err != nil {
			return nil, err
		}
	}
	if len(settings.Manifest.Skills) > 0 {
		options.Tools = append(options.Tools, skillTool())
	}
	for _, tool := range options.Tools {
		if optional, found := tool.(interface{ Enabled() bool }); found && !optional.Enabled() {
			continue
		}
		// The project's own tools come first, so they replace ours of the same name.
		if slices.ContainsFunc(worker.tools, func(other checkedTool) bool { return other.GetName() == tool.GetName() }) {
			continue
		}
		schema, err := CompileSchema(tool)
		if err != nil {
			return nil, fmt.Errorf("the schema of the tool %s: %w", tool.GetName(), err)
		}
		worker.tools = append(worker.tools, checkedTool{tool, schema})
	}
	worker.calls, err = otel.Meter(settings.Manifest.Name).Int64Counter("tool.calls")
	return worker, err
}

// Run serves until the context ends, then shuts down cleanly.
func Run(ctx context.Context, options Options) (err error) {
	// An unset ${VAR} is the cause of whatever else went wrong, so it comes first.
	defer func() {
		if err != nil {
			err = cmp.Or(settings.Err(), err)
		}
	}()
	cfg, logger := options.Config, options.Logger
	if cfg.QueueConfig.Provider != "memory" {
		return errors.New("A2A_QUEUE_PROVIDER must be memory: this agent keeps its tasks in memory")
	}
	port := settings.Text("A2A_SERVER_PORT", "8080")
	if settings.Serverless() {
		port = settings.Text("PORT", port)
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(settings.Get("A2A_SERVER_HOST"), port))
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	_, port, _ = net.SplitHostPort(listener.Addr().String())
	address, err := publicURL(port)
	if err != nil {
		return err
	}
	card, err := loadCard(address)
	if err != nil {
		return err
	}
	card["name"], card["description"], card["version"] = cfg.AgentName, cfg.AgentDescription, cfg.AgentVersion
	gate, err := newGuard(ctx)
	if err != nil {
		return err
	}
	gate.declare(card)
	if settings.Bool("A2A_TELEMETRY_ENABLED") {
		flushers, err := startTelemetry(ctx)
		if err != nil {
			return err
		}
		defer flushAll(logger, flushers)
	}
	artifacts := artifactStore{origin: address.Scheme + "://" + address.Host}
	if cfg.ArtifactsConfig.Enable {
		if artifacts.ArtifactService, err = server.NewArtifactService(&cfg.ArtifactsConfig, logger); err != nil {
			return err
		}
		options.Tools = append(slices.Clone(options.Tools), artifacts.tool())
	}
	worker, err := newExecutor(options)
	if err != nil {
		return err
	}
	mux, err := routes(worker, gate, address, card)
	if err = cmp.Or(err, settings.Err()); err != nil {
		return err
	}
	if cfg.ArtifactsConfig.Enable {
		worker.artifacts = artifacts
		mux.Handle("GET /artifacts/{id}/{filename}", gate.protect(artifacts))
	}
	var tried, running sync.WaitGroup
	ctx, stop := context.WithCancel(ctx)
	defer running.Wait()
	defer stop()
	for _, remote := range worker.servers {
		tried.Add(1)
		running.Go(func() { remote.maintain(ctx, logger, tried.Done) })
	}
	tried.Wait()
	logger.Info("listening", zap.Stringer("address", listener.Addr()))
	return serve(ctx, listener, mux, cfg.ServerConfig)
}

func serve(ctx context.Context, listener net.Listener, handler http.Handler, cfg config.ServerConfig) error {
	web := &http.Server{Handler: handler, ReadHeaderTimeout: cfg.ReadTimeout, IdleTimeout: cfg.IdleTimeout}
	failed := make(chan error, 1)
	go func() {
		if tls := cfg.TLSConfig; tls.Enable {
			failed <- web.ServeTLS(listener, tls.CertPath, tls.KeyPath)
		} else {
			failed <- web.Serve(listener)
		}
	}()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	if web.Shutdown(grace) != nil {
		return web.Close()
	}
	return nil
}

func flushAll(logger *zap.Logger, flushers []func(context.Context) error) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	for _, flush := range flushers {
		if err := flush(ctx); err != nil {
			logger.Warn("telemetry was not flushed", zap.Error(withoutURLs(err)))
		}
	}
}
