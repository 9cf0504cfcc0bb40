// Dense linear algebra on expression templates.
// Packages: libeigen3-dev
#define NDEBUG
#include <cstdio>
#include <eigen3/Eigen/Dense>

int main() {
  Eigen::MatrixXd a(60, 60);
  for (int i = 0; i < a.size(); i++)
    a(i) = i * 7919 % 101 + (i % 61 == 0 ? 900 : 0);
  Eigen::VectorXd b = Eigen::VectorXd::LinSpaced(60, 1, 2);
  Eigen::Matrix4d corner = a.topLeftCorner<4, 4>();
  std::printf("%.9g %.9g %.9g\n", a.householderQr().solve(b).sum(),
              a.partialPivLu().solve(b).sum(),
              (corner * corner.transpose()).inverse().trace());
}
