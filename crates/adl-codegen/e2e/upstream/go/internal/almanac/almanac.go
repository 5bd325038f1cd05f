package almanac

import (
	uuid "github.com/google/uuid"
	zap "go.uber.org/zap"

	config "example.com/harbour/almanac-agent/config"
)

type AlmanacService interface {
	Sunrise(harbour string) string
}

type table struct{ source string }

func NewAlmanacService(logger *zap.Logger, cfg *config.Config) (AlmanacService, error) {
	logger.Info("opening the almanac", zap.String("session", uuid.NewString()))
	return &table{source: cfg.TideTable.BaseURL}, nil
}

func (t *table) Sunrise(harbour string) string { return t.source + "/" + harbour }
