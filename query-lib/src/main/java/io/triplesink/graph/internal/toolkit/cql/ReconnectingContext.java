package io.triplesink.graph.internal.toolkit.cql;

import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.context.DriverContext;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.session.ProgrammaticArguments;
import com.datastax.oss.driver.internal.core.context.DefaultDriverContext;
import com.datastax.oss.driver.internal.core.metadata.DefaultNode;
import com.datastax.oss.driver.internal.core.metadata.LoadBalancingPolicyWrapper;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/**
 * Makes the driver go back to the contact points when no node that it knows answers. By itself it
 * uses them once, and so loses a cluster whose addresses all change. Once its control connection is
 * open again, it checks the cluster's name and reads the nodes' new addresses.
 */
final class ReconnectingContext extends DefaultDriverContext {
  private ReconnectingContext(DriverConfigLoader config, ProgrammaticArguments arguments) {
    super(config, arguments);
  }

  static CqlSessionBuilder sessionBuilder() {
    return new CqlSessionBuilder() {
      @Override
      protected DriverContext buildContext(
          DriverConfigLoader config, ProgrammaticArguments arguments) {
        return new ReconnectingContext(config, arguments);
      }
    };
  }

  @Override
  protected LoadBalancingPolicyWrapper buildLoadBalancingPolicyWrapper() {
    return new LoadBalancingPolicyWrapper(this, getLoadBalancingPolicies()) {
      private final List<Node> contactPoints = new ArrayList<>();

      /** Only the control connection asks for this plan, on one thread. */
      @Override
      public Queue<Node> newQueryPlan() {
        Queue<Node> plan = new ArrayDeque<>(super.newQueryPlan());
        if (contactPoints.isEmpty()) {
          // The first plan is the contact points. Copied, since the driver readdresses its own.
          for (Node node : plan) {
            contactPoints.add(new DefaultNode(node.getEndPoint(), ReconnectingContext.this));
          }
        } else {
          plan.addAll(contactPoints);
        }
        return plan;
      }
    };
  }
}
