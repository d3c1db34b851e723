# docker compose up                      prints the address, with its token
# docker compose --profile cluster up    also starts a Dask scheduler and two workers

x-doleances: &doleances
  build: .
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-dask: &dask
  <<: *doleances
  profiles: [cluster]
  healthcheck:
    disable: true

services:
  app:
    <<: *doleances
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["workspace:/workspace"]
    environment:
      DOLEANCES_TOKEN: ${DOLEANCES_TOKEN:-}
      DOLEANCES_SCHEDULER: ${DOLEANCES_SCHEDULER:-}

  # Dask runs whatever it is sent, so its ports are not published.
  scheduler:
    <<: *dask
    command: [dask, scheduler, --no-dashboard]

  worker:
    <<: *dask
    command: [dask, worker, "tcp://scheduler:8786", --nthreads, "1", --no-dashboard]
    depends_on: [scheduler]
    deploy:
      replicas: 2

volumes:
  workspace:
