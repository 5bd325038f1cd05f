package tools

import (
	"context"
	"fmt"
	"strconv"

	server "github.com/inference-gateway/adk/server"
	types "github.com/inference-gateway/adk/types"
	zap "go.uber.org/zap"

	config "example.com/harbour/almanac-agent/config"
	almanac "example.com/harbour/almanac-agent/internal/almanac"
)

type SunriseUTCTool struct {
	logger  *zap.Logger
	almanac almanac.AlmanacService
	table   *config.TideTableConfig
	config  *config.Config
}

func NewSunriseUTCTool(logger *zap.Logger, almanac almanac.AlmanacService, table *config.TideTableConfig, cfg *config.Config) server.Tool {
	tool := &SunriseUTCTool{logger: logger, almanac: almanac, table: table, config: cfg}
	schema := map[string]any{
		"type":       "object",
		"properties": map[string]any{"harbour": map[string]any{"type": "string"}},
		"required":   []string{"harbour"},
	}
	return server.NewBasicTool("sunrise_utc", "Gives the time of sunrise", schema, tool.SunriseUTCHandler)
}

func (t *SunriseUTCTool) SunriseUTCHandler(ctx context.Context, args map[string]any) (string, error) {
	span := startToolSpan(ctx, "sunrise_utc")
	defer span.End()

	days, err := strconv.Atoi(t.table.MaxDays)
	if err != nil {
		return "", err
	}
	input := SunriseUTCArgs{Harbour: text(args, "harbour")}
	answer := fmt.Sprintf("%s for %d days at %d stations (%.2f, %t) by %s", t.almanac.Sunrise(input.Harbour),
		days, t.table.Stations, t.table.DatumOffset, t.table.Metric, t.config.A2A.AgentName)

	task, _ := ctx.Value(server.TaskContextKey).(*types.Task)
	if files, found := ctx.Value(server.ArtifactServiceContextKey).(server.ArtifactService); found && task != nil {
		mediaType := "text/plain"
		artifact, err := files.CreateFileArtifact(task.ContextID, "sunrise", "", "sunrise.txt", []byte(answer), &mediaType)
		if err != nil {
			return "", err
		}
		files.AddArtifactToTask(task, artifact)
	}
	return answer, nil
}
